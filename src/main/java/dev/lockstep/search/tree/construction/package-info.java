/** The constructions for shared chunks and sums, and the variation of their schedules. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.tree.construction;

import org.jspecify.annotations.NullMarked;
