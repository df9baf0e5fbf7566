' Opening, closing and asking after a file.
CONST PASSES = 5000
FOR i% = 1 TO PASSES
  OPEN "picture.png" FOR INPUT AS #1 : CLOSE #1
  INC n%, MM.INFO(FILESIZE "picture.png")
NEXT i%
