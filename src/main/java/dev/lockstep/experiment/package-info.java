/** Campaigns of experiments, and the check of their results. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.experiment;

import org.jspecify.annotations.NullMarked;
