/**
 * The algorithms that collective libraries run, for problems in bytes, each tuned and timed in the message-level
 * simulator. Internal: it may change in any release.
 */
@NullMarked
package dev.lockstep.workflow.compare.rival;

import org.jspecify.annotations.NullMarked;
