/** Runs as Spark tasks. No other package refers to Spark. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.experiment.spark;

import org.jspecify.annotations.NullMarked;
