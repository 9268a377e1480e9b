/** Collective, model, transfer and schedule as immutable values. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.schedule;

import org.jspecify.annotations.NullMarked;
