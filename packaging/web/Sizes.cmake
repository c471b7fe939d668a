file(SIZE ${SITE}/scree.wasm plain)
file(SIZE ${SITE}/scree-threads.wasm threaded)
file(WRITE ${SITE}/sizes.json "{\"scree\": ${plain}, \"scree-threads\": ${threaded}}\n")
