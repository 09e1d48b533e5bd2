<?xml version="1.0" encoding="UTF-8"?>
<authors>
  <author location="UK">James</author>
  <author location="US">Bob</author>
</authors>
