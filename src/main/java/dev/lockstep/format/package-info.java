/** Reading and writing networks, schedules and tables. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format;

import org.jspecify.annotations.NullMarked;
