package shop.codecs;

public interface Reading {}
