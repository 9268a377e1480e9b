/** List scheduling in exact time: the constructions of timed schedules, and their compaction. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.list;

import org.jspecify.annotations.NullMarked;
