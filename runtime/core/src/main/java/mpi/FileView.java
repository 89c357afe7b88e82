package mpi;

/** The arguments of a {@link File#setView}. */
public final class FileView {
  private final long disp;
  private final Datatype etype;
  private final Datatype filetype;
  private final String datarep;

  /** Creates an object that holds the arguments. It changes no file's view. */
  public FileView(long disp, Datatype etype, Datatype filetype, String datarep) {
    this.disp = disp;
    this.etype = etype;
    this.filetype = filetype;
    this.datarep = datarep;
  }

  /** Returns the byte of the file at which the view begins. */
  public long getDisp() {
    return disp;
  }

  /** Returns the unit of offsets and pointers. */
  public Datatype getEType() {
    return etype;
  }

  /** Returns the pattern that is repeated over the file. */
  public Datatype getFileType() {
    return filetype;
  }

  /** Returns the data representation, which says how values are stored. */
  public String getDataRep() {
    return datarep;
  }
}
