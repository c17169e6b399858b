objects = 1000
require "workload"
