/** Refusing bad input in one clear line, and the size limits. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.input;

import org.jspecify.annotations.NullMarked;
