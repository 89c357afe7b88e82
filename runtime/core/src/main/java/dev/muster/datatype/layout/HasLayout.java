package dev.muster.datatype.layout;

/** A datatype, as this package knows it. A layout names the predefined type that it is made of. */
public interface HasLayout {
  /** Where the data of one element lies. */
  Layout layout();
}
