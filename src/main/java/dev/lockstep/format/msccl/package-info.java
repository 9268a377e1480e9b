/** Importing the topologies and algorithms of msccl-tools. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format.msccl;

import org.jspecify.annotations.NullMarked;
