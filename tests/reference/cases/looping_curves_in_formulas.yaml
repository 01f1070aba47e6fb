doc: A looping curve gets an exact time through a `duration` parameter, and a float through a `float`.
types:
  place: {fields: {shift: float}}
blackboard:
  age: duration
  rate: float
  home: place
curves:
  sun: {linear: [[0, 0], [0.7, 1], [1.3, 0]], after: loop}
formulas:
  hours: age / 1h
  by_float: {params: {x: float}, value: sun(x)}
  by_time: {params: {time: duration}, value: sun(time / 1h + 6)}
  in_hours: {params: {time: duration}, value: time / 1h}
  later: {params: {time: duration}, value: time + 6h}
  at: {params: {where: place, x: float}, value: sun(x + where.shift)}
actions:
  show: {params: {x: float}}
update:
  - show(sun(hours))
  - show(by_float(age))
  - show(by_float(rate * age))
  - show(by_float(age + random(0, 1)))
  - show(by_time(age))
  - show(by_time(5h))
  - show(by_time(age * random(1, 2)))
  - show(sun(in_hours(age)))
  - show(sun(later(age)))
  - show(at(home, hours))
states: {idle: {}}
