/** Textbook schedules, simulated beside an evolved one. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.workflow.compare;

import org.jspecify.annotations.NullMarked;
