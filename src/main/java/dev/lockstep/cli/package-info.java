/** Commands that parse their arguments, call the library and print. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.cli;

import org.jspecify.annotations.NullMarked;
