package shop.codecs;

public interface Writing {}
