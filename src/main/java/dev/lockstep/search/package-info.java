/** The search for short schedules: what it is given, and the order in which its parts run. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search;

import org.jspecify.annotations.NullMarked;
