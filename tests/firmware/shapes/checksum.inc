' The .out files in this directory are the output of firmware 6.00.00b12.
OPTION CONSOLE SERIAL
DIM px(9), py(9)

' Prints label$ and a checksum of the top left 96x72 pixels of page 3 as stored, then clears them.
SUB CheckPixels label$
  LOCAL INTEGER checksum, row_address, address, y
  FOR y = 0 TO 71
    row_address = MM.INFO(PAGE ADDRESS 3) + y * MM.HRES * PIXEL_BYTES
    FOR address = row_address TO row_address + 96 * PIXEL_BYTES - 8 STEP 8
      checksum = checksum * 31 + checksum \ 4099 + PEEK(INTEGER address)
    NEXT
  NEXT
  PRINT label$; " "; HEX$(checksum, 16)
  CLS
END SUB
