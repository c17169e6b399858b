objects = 10000
require "workload"
