' A PID controller, worked by hand, and both attitude filters settling on a tilt of 30 degrees.
Dim settings(13) = (2, 1, 0, 0.02, -100, 100, -50, 50, 0.01, 0, 0, 0, 0, 0)
Math PID Init 1, settings(), steer
Math PID Start 1
Pause 35
Math PID Stop 1
level = Sqr(0.75)
For i = 1 To 400
  Pause 10
  Math SensorFusion Mahony 0, 0.5, level, 0, 0, 0, 1, 0, 0, pitch, roll, yaw
Next
Print CInt(Deg(pitch)); CInt(Deg(roll)); CInt(Deg(yaw))
For i = 1 To 400
  Pause 10
  Math SensorFusion Madgwick -0.5, 0, level, 0, 0, 0, level, 0, 0.5, pitch, roll, yaw, 0.2
Next
Print CInt(Deg(pitch)); CInt(Deg(roll)); CInt(Deg(yaw))

Sub steer
  Print Math(PID 1, 10, 4)
End Sub
