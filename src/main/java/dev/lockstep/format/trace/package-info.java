/** A simulation as a timeline for trace viewers. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format.trace;

import org.jspecify.annotations.NullMarked;
