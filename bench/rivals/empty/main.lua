-- Shows one frame, and leaves without tidying up.
love.graphics.clear()
love.graphics.present()
os.exit(0)
