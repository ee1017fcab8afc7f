[1.5, null, true, if 1 < 2 then 'y' else "n", { k: |||
  text
||| }]
