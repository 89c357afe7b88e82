/**
 * What a caller can wait for, and how a wait describes itself. The layers above implement these
 * interfaces too. It may import {@code engine.matching}.
 */
@NullMarked
package dev.muster.engine.operation;

import org.jspecify.annotations.NullMarked;
