/** Reading and writing network files. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format.network;

import org.jspecify.annotations.NullMarked;
