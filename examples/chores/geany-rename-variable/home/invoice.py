def total(cost, count, cost_of_postage):
    return cost * count + cost_of_postage
