/** What channels and ports can carry in a given time, in each unit. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.bound.capacity;

import org.jspecify.annotations.NullMarked;
