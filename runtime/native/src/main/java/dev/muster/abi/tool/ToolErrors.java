package dev.muster.abi.tool;

import dev.muster.abi.constant.Constants;
import dev.muster.tool.ToolException;

/** Turns the errors of the core's tool interface into return codes. */
public final class ToolErrors {
  private ToolErrors() {}

  public static int code(ToolException error) {
    return switch (error.reason()) {
      case INVALID -> Constants.MPI_T_ERR_INVALID;
      case NOT_INITIALIZED -> Constants.MPI_T_ERR_NOT_INITIALIZED;
      case INVALID_INDEX -> Constants.MPI_T_ERR_INVALID_INDEX;
      case INVALID_NAME -> Constants.MPI_T_ERR_INVALID_NAME;
      case INVALID_HANDLE -> Constants.MPI_T_ERR_INVALID_HANDLE;
      case INVALID_SESSION -> Constants.MPI_T_ERR_INVALID_SESSION;
      case CVAR_SET_NEVER -> Constants.MPI_T_ERR_CVAR_SET_NEVER;
      case PVAR_NO_STARTSTOP -> Constants.MPI_T_ERR_PVAR_NO_STARTSTOP;
      case PVAR_NO_WRITE -> Constants.MPI_T_ERR_PVAR_NO_WRITE;
    };
  }
}
