' Pin 31 is bit 7 of port C, and pin 3, which the board pulls up, is bit 9 of port B.
#Include "hazards.inc"
Const PORT_B = &H58020400, PORT_C = &H58020800
Const MODER = 0, PUPDR = &H0C, IDR = &H10, ODR = &H14, BSRR = &H18

SetPin 31, DOut
StoreWord PORT_C + BSRR, 1 << 7
Print Pin(31); Register(PORT_C + IDR); Register(PORT_C + ODR)
StoreWord PORT_C + BSRR, 1 << 23
Print Pin(31); Register(PORT_C + IDR)
Pin(31) = 1
Print Register(PORT_C + ODR); Register(PORT_C + MODER) >> 14 And 3

' All inputs, with a pull-up on bit 0.
StoreWord PORT_B + MODER, 0
StoreWord PORT_B + PUPDR, 1
Print Bin$(Register(PORT_B + IDR))

Function Register(address As Integer) As Integer
  LoadWord address, Register
End Function
