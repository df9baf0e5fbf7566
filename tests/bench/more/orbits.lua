local sqrt, x, y, vx, vy, mass = math.sqrt, {}, {}, {}, {}, {}
for i = 0, 4 do x[i] = i * 3; y[i] = i * i; vx[i] = 0; vy[i] = i / 10; mass[i] = 5 - i end
for tick = 1, 300000 do
  for i = 0, 3 do
    for j = i + 1, 4 do
      local dx, dy = x[j] - x[i], y[j] - y[i]
      local d = dx * dx + dy * dy + 1
      local pull = 0.001 / (d * sqrt(d))
      vx[i] = vx[i] + dx * mass[j] * pull; vy[i] = vy[i] + dy * mass[j] * pull
      vx[j] = vx[j] - dx * mass[i] * pull; vy[j] = vy[j] - dy * mass[i] * pull
    end
  end
  for i = 0, 4 do x[i] = x[i] + vx[i] * 0.001; y[i] = y[i] + vy[i] * 0.001 end
end
print(math.floor(y[0] * 1000))
