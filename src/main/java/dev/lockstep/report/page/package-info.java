/** A schedule as an interactive page or a figure. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.report.page;

import org.jspecify.annotations.NullMarked;
