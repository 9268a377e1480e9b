/** The structure of a network, found from its graph alone: automorphisms, their groups, and product factors. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.symmetry;

import org.jspecify.annotations.NullMarked;
