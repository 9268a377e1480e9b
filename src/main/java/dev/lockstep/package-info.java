/**
 * Lockstep's Java API: start at {@link dev.lockstep.Lockstep}. The public types of this package keep their meaning in
 * every later release. Its subpackages are not part of the API.
 */
@NullMarked
package dev.lockstep;

import org.jspecify.annotations.NullMarked;
