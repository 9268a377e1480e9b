/**
 * The message-level simulator, for schedules in bytes and for the algorithms that they are compared with. Internal: it
 * may change in any release.
 */
@NullMarked
package dev.lockstep.simulate.message;

import org.jspecify.annotations.NullMarked;
