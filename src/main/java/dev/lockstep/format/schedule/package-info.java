/** Reading and writing schedules, and lists of pairs. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format.schedule;

import org.jspecify.annotations.NullMarked;
