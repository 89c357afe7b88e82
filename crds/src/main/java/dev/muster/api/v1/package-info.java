/**
 * The types of the muster.dev/v1 API, from which the CRD is generated.
 *
 * <p>It imports no other package of Muster.
 */
@NullMarked
package dev.muster.api.v1;

import org.jspecify.annotations.NullMarked;
