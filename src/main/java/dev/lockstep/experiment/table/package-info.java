/** Results as statistics, tables, plots and pages. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.experiment.table;

import org.jspecify.annotations.NullMarked;
