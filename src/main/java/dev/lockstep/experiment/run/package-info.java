/** Single runs, where they are made, and their journal. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.experiment.run;

import org.jspecify.annotations.NullMarked;
