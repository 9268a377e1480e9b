/** A schedule as each rank's operations on its memory, which the exported programs share. Internal. */
@NullMarked
package dev.lockstep.format.export.plan;

import org.jspecify.annotations.NullMarked;
