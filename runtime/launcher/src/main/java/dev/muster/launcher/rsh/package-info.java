/**
 * {@code muster rsh}, which stands in for ssh, and the variables and hostfiles that make other
 * launchers use it. Its other end is {@code agent.RemoteShell}.
 *
 * <p>Of the launcher's packages, it may import {@code bootstrap}, {@code distribution}, {@code
 * hosts}, {@code options}, {@code os}, {@code output} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.rsh;

import org.jspecify.annotations.NullMarked;
