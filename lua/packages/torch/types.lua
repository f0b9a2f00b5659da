-- The CPU element types: the name in class names, and the C type.
return {
   Byte = 'unsigned char',
   Char = 'char',
   Short = 'short',
   Int = 'int',
   Long = 'long',
   Half = 'THHalf',
   Float = 'float',
   Double = 'double',
}
