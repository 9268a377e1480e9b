/** Checks schedules and certificates, with no logic in common with the search or the bounds. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.validate;

import org.jspecify.annotations.NullMarked;
