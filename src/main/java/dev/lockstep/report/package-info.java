/** Plots and pages. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.report;

import org.jspecify.annotations.NullMarked;
