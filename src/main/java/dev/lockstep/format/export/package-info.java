/** Schedules as programs and tables for other tools. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format.export;

import org.jspecify.annotations.NullMarked;
