#Include "../try.inc"

Dim reply%(1) = (7, 7)
Try "I2C Write &h52, 0, 1, 0"
I2C3 Open 100, 1000
Print MM.I2C;
I2C3 Read &h52, 0, 2, reply%()
Print MM.I2C; reply%(0)
Try "Controller Classic Open"
I2C3 Close
SPI Open 1000000, 0
SPI Read 2, reply%()
Print SPI(255); reply%(1)
Try "x = SPI2(0)"
OneWire Reset 7
OneWire Read 7, 0, 1, x
Bitbang DHT22 7, temperature, humidity
Print MM.OneWire; x; Tempr(7); humidity; Distance(7, 8)
PWM 1, 440, 50
PWM 1, Stop
Try "PWM 1, 440, 101"
Try "Update Firmware"
