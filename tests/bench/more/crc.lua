local band, bxor, rshift, crc = bit.band, bit.bxor, bit.rshift, 0xFFFF
for i = 1, 1000000 do
  crc = bxor(crc, band(i, 255))
  for k = 1, 8 do
    if band(crc, 1) ~= 0 then crc = bxor(rshift(crc, 1), 0xA001) else crc = rshift(crc, 1) end
  end
end
print(crc)
