/**
 * {@code muster submit}: runs one job on a cluster, from uploading its files to downloading its
 * results.
 *
 * <p>{@link dev.muster.cli.submit.Submission} creates or finds the job, and {@code JobFollower}
 * follows its attempts. For each attempt, {@code AttemptTransfers} orders the steps and {@code
 * PodFileCopier} moves the files. {@code ResultsStore} keeps what has arrived, and {@code
 * ResultsMerger} moves it among the user's files.
 *
 * <p>Of the command's packages, it imports only {@code cluster}.
 */
@NullMarked
package dev.muster.cli.submit;

import org.jspecify.annotations.NullMarked;
