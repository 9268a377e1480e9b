/** The one search kernel: time, reservations, partial schedules, symmetry quotients and the ejection loop. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.kernel;

import org.jspecify.annotations.NullMarked;
