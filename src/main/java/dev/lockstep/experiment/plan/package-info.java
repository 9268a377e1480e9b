/** Experiment files and published figures, read into cases. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.experiment.plan;

import org.jspecify.annotations.NullMarked;
