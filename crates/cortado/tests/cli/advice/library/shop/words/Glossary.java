package shop.words;

/** Is no bundle. */
public class Glossary {}
