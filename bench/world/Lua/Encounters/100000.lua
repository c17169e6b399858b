objects = 100000
require "workload"
