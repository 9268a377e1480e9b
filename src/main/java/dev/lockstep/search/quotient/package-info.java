/** The choice of a symmetry under which to search. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.quotient;

import org.jspecify.annotations.NullMarked;
