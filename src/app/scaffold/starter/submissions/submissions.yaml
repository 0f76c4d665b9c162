accepted/reference.*:
  model_solution: true
