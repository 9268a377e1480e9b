/** Refusals of bad input, the words of messages, and the size limits. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.input;

import org.jspecify.annotations.NullMarked;
