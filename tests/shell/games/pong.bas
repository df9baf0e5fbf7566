' test: --skip
PRINT "Pong"
