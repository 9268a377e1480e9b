/** What each single failure of a link or a node costs. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.workflow.faults;

import org.jspecify.annotations.NullMarked;
